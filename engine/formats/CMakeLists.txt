find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)

capuchin_layer(formats LINKS capuchin_screen nlohmann_json::nlohmann_json protobuf::libprotobuf-lite)
