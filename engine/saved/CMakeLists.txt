capuchin_layer(saved
  SOURCES
    decoding.cpp
    encoding.cpp
    saved_run.cpp
    union.cpp
    verdict.cpp
  LINKS capuchin_explore capuchin_report)
