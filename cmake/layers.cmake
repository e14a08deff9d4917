# The folders of engine/, lowest first. A folder includes only itself and those before it.
set(CAPUCHIN_LAYERS base model screen formats package dex ownership hashing translate blame symbolic analysis
    internet device config oracles execute search strategies triage report saved app campaign serve cli)

# What clang-tidy needs of a build.
add_custom_target(generated_headers)

# capuchin_generated_header(NAME FILE) has the target generated_headers make FILE.
function(capuchin_generated_header name file)
  add_custom_target(${name}_header DEPENDS ${file})
  add_dependencies(generated_headers ${name}_header)
endfunction()

# capuchin_layer(NAME [GENERATED file...] [WITHOUT file...] [LINKS target...]) defines the library
# capuchin_NAME, from all the sources in this folder and below it.
function(capuchin_layer name)
  cmake_parse_arguments(ARG "" "" "GENERATED;WITHOUT;LINKS" ${ARGN})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cpp)
  set(sources ${files})
  list(TRANSFORM ARG_WITHOUT PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(REMOVE_ITEM sources ${ARG_WITHOUT})
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DLAYER=${name} "-DLAYERS=${CAPUCHIN_LAYERS}"
            -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  add_library(capuchin_${name} STATIC ${sources} ${ARG_GENERATED} ${stamp})
  target_include_directories(capuchin_${name} PUBLIC ${PROJECT_SOURCE_DIR}/engine)
  target_link_libraries(capuchin_${name} PUBLIC ${ARG_LINKS})
  capuchin_use_precompiled(capuchin_${name} standard_headers)
endfunction()

# capuchin_protocol(NAME) defines the library capuchin_protocol_NAME, from protocol/NAME.proto.
function(capuchin_protocol name)
  find_package(Protobuf REQUIRED)
  set(schemas ${PROJECT_SOURCE_DIR}/protocol)
  # Not under engine/, which the linter would take for our own code.
  set(generated ${PROJECT_BINARY_DIR}/protocol)
  file(MAKE_DIRECTORY ${generated})
  add_custom_command(
    OUTPUT ${generated}/${name}.pb.cc ${generated}/${name}.pb.h
    COMMAND protobuf::protoc --proto_path=${schemas} --cpp_out=${generated} ${name}.proto
    DEPENDS ${schemas}/${name}.proto
    COMMENT "Generating the code of ${name}.proto"
    VERBATIM)
  capuchin_generated_header(${name} ${generated}/${name}.pb.h)
  add_library(capuchin_protocol_${name} STATIC ${generated}/${name}.pb.cc)
  target_include_directories(capuchin_protocol_${name} SYSTEM PUBLIC ${generated})
  target_link_libraries(capuchin_protocol_${name} PUBLIC protobuf::libprotobuf-lite)
endfunction()

# capuchin_hash_sources(NAME glob...) sets `generated`, and writes NAME/sources_hash.h there.
function(capuchin_hash_sources name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(script ${PROJECT_SOURCE_DIR}/cmake/hash_sources.cmake)
  add_custom_command(
    OUTPUT ${generated}/${name}/sources_hash.h
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DLAYER=${name}
            -DOUTPUT=${generated}/${name}/sources_hash.h -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Hashing the sources of ${name}"
    VERBATIM)
  capuchin_generated_header(${name} ${generated}/${name}/sources_hash.h)
  set(generated ${generated} PARENT_SCOPE)
endfunction()
