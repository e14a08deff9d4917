capuchin_test(symbolic
  SOURCES
    solver_test.cpp
  LINKS capuchin_symbolic)
