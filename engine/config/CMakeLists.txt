find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(yaml-cpp REQUIRED)

capuchin_layer(config
  SOURCES
    allowance.cpp
    app_names.cpp
    config.cpp
    item.cpp
    item_builder.cpp
    maestro.cpp
    parse_json.cpp
    parse_toml.cpp
    parse_yaml.cpp
    phone.cpp
    robo.cpp
    toml_config.cpp
    toml_rules.cpp
    variables.cpp
  LINKS capuchin_device nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus yaml-cpp)
