capuchin_hash_sources(analysis *.h *.cpp callbacks/* ../symbolic/*.h ../symbolic/*.cpp ../dex/*.h ../dex/*.cpp
                      ../ownership/*.h ../ownership/*.cpp ../model/own_methods.* ../model/generated_code.cpp
                      ../model/app_code.cpp ../model/intent*.h ../model/call* ../package/manifest*)

capuchin_layer(analysis
  SOURCES
    analysis.cpp
    callbacks/arguments.cpp
    callbacks/dependencies.cpp
    callbacks/discovery.cpp
    callbacks/own_code.cpp
    extra_types.cpp
    hosts.cpp
    links.cpp
    received_intents.cpp
    receivers.cpp
    senders.cpp
    sent_intents.cpp
    xml_files.cpp
    ${generated}/analysis/sources_hash.h
  LINKS capuchin_ownership capuchin_package capuchin_symbolic)
target_include_directories(capuchin_analysis PRIVATE ${generated})
