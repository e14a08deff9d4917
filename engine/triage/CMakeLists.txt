capuchin_layer(triage
  SOURCES
    replay.cpp
    shorten.cpp
    triage.cpp
  LINKS capuchin_explore)
