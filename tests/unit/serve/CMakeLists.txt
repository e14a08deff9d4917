capuchin_test(serve
  SOURCES
    interpreter_test.cpp
  LINKS capuchin_serve)
