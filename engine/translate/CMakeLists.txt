# With the C library's allocator, a third of the translator's time goes to allocating.
if(NOT CAPUCHIN_SANITIZERS)
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
endif()

capuchin_hash_sources(translate *.h *.cpp ../dex/*.h ../dex/*.cpp ../model/app_code.cpp)

capuchin_layer(translate GENERATED ${generated}/translate/sources_hash.h LINKS capuchin_dex capuchin_package ${DEFLATE_LIBRARY} ${MIMALLOC_LIBRARY})
target_include_directories(capuchin_translate PRIVATE ${generated})
