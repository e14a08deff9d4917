add_executable(capuchin-replays main.cpp)
target_link_libraries(capuchin-replays PRIVATE capuchin_campaign)
