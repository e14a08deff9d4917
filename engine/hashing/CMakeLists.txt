capuchin_layer(hashing
  SOURCES
    code_parts.cpp
    frame_hashes.cpp
    part_graph.cpp
    resource_parts.cpp
    source_names.cpp
  LINKS capuchin_dex capuchin_package)
