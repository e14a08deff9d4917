capuchin_test(base
  SOURCES
    file_test.cpp
    memory_test.cpp
  LINKS capuchin_base)
