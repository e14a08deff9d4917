find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

capuchin_layer(cli WITHOUT main.cpp options.cpp
  LINKS capuchin_campaign capuchin_dex capuchin_serve nlohmann_json::nlohmann_json)

add_executable(capuchin main.cpp options.cpp)
# The parser is slow to compile, and runs once.
target_compile_options(capuchin PRIVATE -O1)
target_link_libraries(capuchin PRIVATE capuchin_cli CLI11::CLI11)
