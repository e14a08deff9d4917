capuchin_hash_sources(analysis *.h *.cpp ../symbolic/*.h ../symbolic/*.cpp ../dex/*.h ../dex/*.cpp
                      ../model/app_code.cpp ../model/intent*.h ../package/manifest*.cpp)

capuchin_layer(analysis
  SOURCES
    analysis.cpp
    extra_types.cpp
    links.cpp
    received_intents.cpp
    receivers.cpp
    senders.cpp
    sent_intents.cpp
    ${generated}/analysis/sources_hash.h
  LINKS capuchin_package capuchin_symbolic)
target_include_directories(capuchin_analysis PRIVATE ${generated})
