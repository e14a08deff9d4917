find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)

capuchin_layer(formats LINKS capuchin_screen nlohmann_json::nlohmann_json protobuf::libprotobuf-lite)
# From here up, a new kind of event, wall or verdict must get its case in each switch.
target_compile_options(capuchin_formats PUBLIC -Werror=switch)
