capuchin_layer(ownership
  SOURCES
    clues.cpp
    code_graph.cpp
    estimate.cpp
    libraries.cpp
    min_cut.cpp
    modules.cpp
    own_resources.cpp
    ownership.cpp
    pieces.cpp
    sides.cpp
    sources.cpp
  LINKS capuchin_dex capuchin_model capuchin_package)
