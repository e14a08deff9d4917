find_package(nlohmann_json REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

capuchin_protocol(resource_types)

capuchin_layer(package LINKS capuchin_model capuchin_protocol_resource_types nlohmann_json::nlohmann_json ${DEFLATE_LIBRARY})
