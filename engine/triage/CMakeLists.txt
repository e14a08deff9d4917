capuchin_layer(triage
  SOURCES
    calls.cpp
    replay.cpp
    shorten.cpp
    triage.cpp
  LINKS capuchin_explore)
