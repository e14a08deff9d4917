# With the C library's allocator, a third of the translator's time goes to allocating.
if(NOT CAPUCHIN_SANITIZERS)
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
endif()

capuchin_hash_sources(translate *.h *.cpp ../dex/*.h ../dex/*.cpp ../model/app_code.cpp)

capuchin_layer(translate
  SOURCES
    class_form.cpp
    classfile/assembler.cpp
    classfile/constant_pool.cpp
    emit/annotations.cpp
    emit/array_data.cpp
    emit/body_writer.cpp
    emit/class_writer.cpp
    emit/frame.cpp
    emit/instruction_writer.cpp
    emit/method_writer.cpp
    emit/nesting.cpp
    emit/short_blocks.cpp
    emit/split_method.cpp
    files/records.cpp
    flow/infer_types.cpp
    flow/liveness.cpp
    flow/monitors.cpp
    passes/allocations.cpp
    passes/comparisons.cpp
    passes/edges.cpp
    passes/linkage.cpp
    passes/probes.cpp
    passes/redirects.cpp
    passes/static_values.cpp
    passes/statics.cpp
    pipeline.cpp
    platform_index.cpp
    probe_table.cpp
    translate.cpp
    ${generated}/translate/sources_hash.h
  LINKS capuchin_dex capuchin_package ${DEFLATE_LIBRARY} ${MIMALLOC_LIBRARY})
target_include_directories(capuchin_translate PRIVATE ${generated})
