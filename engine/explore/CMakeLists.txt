capuchin_layer(explore
  SOURCES
    action_event.cpp
    discoveries.cpp
    episode.cpp
    guided/guided.cpp
    monkey/monkey.cpp
    screen_graph.cpp
    screen_state.cpp
    strategy.cpp
    text_values.cpp
  LINKS capuchin_device capuchin_oracle)
