find_package(PNG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(pugixml REQUIRED)

set(schema_folder ${PROJECT_SOURCE_DIR}/protocol)
# Not under engine/, which the linter would take for our own code.
set(generated ${PROJECT_BINARY_DIR}/protocol)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/worker.pb.cc ${generated}/worker.pb.h
  COMMAND protobuf::protoc --proto_path=${schema_folder} --cpp_out=${generated} worker.proto
  DEPENDS ${schema_folder}/worker.proto
  COMMENT "Generating the worker protocol"
  VERBATIM)
add_library(capuchin_protocol STATIC ${generated}/worker.pb.cc)
target_include_directories(capuchin_protocol SYSTEM PUBLIC ${generated})
target_link_libraries(capuchin_protocol PUBLIC protobuf::libprotobuf-lite)

capuchin_layer(device
  SOURCES
    adb/adb.cpp
    adb/adb_server.cpp
    adb/agent_apk.cpp
    adb/agent_link.cpp
    adb/deaths.cpp
    adb/dumps.cpp
    adb/install_advice.cpp
    adb/kept_settings.cpp
    adb/manners.cpp
    adb/packets.cpp
    adb/phone.cpp
    adb/phone_commands.cpp
    adb/phone_device.cpp
    adb/phone_screen.cpp
    adb/pictures.cpp
    adb/server_driver.cpp
    adb/shell_driver.cpp
    embedded/embedded_device.cpp
    embedded/sandbox.cpp
    embedded/worker.cpp
    embedded/worker_log.cpp
    layers/assertion_watch.cpp
    layers/guard.cpp
    layers/keep_out.cpp
    layers/masking.cpp
    layers/retracing.cpp
    wire/answers.cpp
    wire/channel.cpp
    wire/requests.cpp
  LINKS capuchin_package capuchin_protocol PNG::PNG pugixml::pugixml)
