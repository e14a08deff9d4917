find_library(Z3_LIBRARY z3 REQUIRED)

capuchin_layer(symbolic
  SOURCES
    arithmetic.cpp
    call_graph.cpp
    evaluate.cpp
    executor.cpp
    expr.cpp
    input_solver.cpp
    java_library.cpp
    path.cpp
    program.cpp
    recorded.cpp
    solver.cpp
    spelling.cpp
    z3_backend.cpp
  LINKS capuchin_dex ${Z3_LIBRARY})
