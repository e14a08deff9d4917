find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS SSL)

capuchin_layer(internet LINKS capuchin_model Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL)
