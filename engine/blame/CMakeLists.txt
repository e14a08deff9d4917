capuchin_layer(blame
  SOURCES
    blame.cpp
    body.cpp
    criteria.cpp
    execution.cpp
    listeners.cpp
    merged_classes.cpp
    program.cpp
    slice.cpp
  LINKS capuchin_ownership capuchin_translate)
