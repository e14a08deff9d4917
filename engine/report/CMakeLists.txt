find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)

capuchin_layer(report LINKS capuchin_strategies nlohmann_json::nlohmann_json pugixml::pugixml yaml-cpp)
