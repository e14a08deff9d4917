capuchin_test(symbolic
  SOURCES
    executor_test.cpp
    input_solver_test.cpp
    recorded_test.cpp
    solver_test.cpp
  LINKS capuchin_symbolic test_apk)
