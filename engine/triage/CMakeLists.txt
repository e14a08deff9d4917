capuchin_layer(triage
  SOURCES
    calls.cpp
    replay.cpp
    reproduce.cpp
    shorten.cpp
    triage.cpp
  LINKS capuchin_explore)
