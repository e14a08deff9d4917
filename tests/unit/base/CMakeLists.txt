capuchin_test(base
  SOURCES
    file_test.cpp
  LINKS capuchin_base)
