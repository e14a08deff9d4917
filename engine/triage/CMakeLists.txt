capuchin_layer(triage
  SOURCES
    calls.cpp
    ordinary_input.cpp
    replay.cpp
    reproduce.cpp
    shorten.cpp
    triage.cpp
  LINKS capuchin_explore)
