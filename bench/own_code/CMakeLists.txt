add_executable(capuchin-own-code main.cpp)
target_link_libraries(capuchin-own-code PRIVATE capuchin_ownership)
