capuchin_hash_sources(analysis *.h *.cpp ../symbolic/*.h ../symbolic/*.cpp ../dex/*.h ../dex/*.cpp
                      ../ownership/*.h ../ownership/*.cpp ../model/own_methods.* ../model/generated_code.cpp
                      ../model/app_code.cpp ../model/intent*.h ../model/call* ../package/manifest*)

capuchin_layer(analysis GENERATED ${generated}/analysis/sources_hash.h LINKS capuchin_ownership capuchin_package capuchin_symbolic)
target_include_directories(capuchin_analysis PRIVATE ${generated})
