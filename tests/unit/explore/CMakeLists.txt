capuchin_test(explore
  SOURCES
    callbacks_test.cpp
    concolic_test.cpp
    disturb_test.cpp
    links_test.cpp
    pairs_test.cpp
    scheduler_test.cpp
    screen_graph_test.cpp
    strategy_test.cpp
    text_values_test.cpp
    trace_test.cpp
    trail_test.cpp
    values_test.cpp
  LINKS capuchin_explore fake_device)
