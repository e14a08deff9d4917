find_package(Protobuf REQUIRED)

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
    embedded/answers.cpp
    embedded/channel.cpp
    embedded/embedded_device.cpp
    embedded/requests.cpp
    embedded/sandbox.cpp
    embedded/worker.cpp
    embedded/worker_log.cpp
    layers/assertion_watch.cpp
    layers/guard.cpp
    layers/keep_out.cpp
    layers/masking.cpp
    layers/retracing.cpp
  LINKS capuchin_package capuchin_protocol)
