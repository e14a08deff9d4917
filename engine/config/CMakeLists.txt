find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp REQUIRED)

capuchin_layer(config LINKS capuchin_device nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus yaml-cpp)
