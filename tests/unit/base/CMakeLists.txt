capuchin_test(base
  SOURCES
    file_test.cpp
    capacity_test.cpp
    process_test.cpp
    text_test.cpp
  LINKS capuchin_base)
