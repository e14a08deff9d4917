# An installed copy is laid out like a checkout, so the same scripts build its runtime. Android's
# jars are not ours to pass on: each user's first run fetches them.
set(home lib/capuchin)

# The libraries come along, since their packages have other names in each release of Debian and
# Ubuntu. An old-style RPATH finds theirs too. libseccomp has one name everywhere, and its licence
# would oblige whoever passes a package on to offer its source.
set_target_properties(capuchin PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
if(LINUX)
  target_link_options(capuchin PRIVATE LINKER:--disable-new-dtags)
endif()
install(TARGETS capuchin RUNTIME_DEPENDENCY_SET libraries DESTINATION ${home}/bin)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${home}/lib
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(atomic|c|crypto|gcc_s|m|seccomp|ssl|stdc\\+\\+)\\.")

install(PROGRAMS capuchin DESTINATION ${home})
install(DIRECTORY android cluster protocol DESTINATION ${home} USE_SOURCE_PERMISSIONS)
install(FILES scripts/common.sh scripts/conda_install.py DESTINATION ${home}/scripts)
foreach(script IN ITEMS add-level apps build cluster conda doctor jars jdk packages phone python-tools)
  install(PROGRAMS scripts/${script} DESTINATION ${home}/scripts)
endforeach()
install(DIRECTORY deps/api-36 deps/api-37 deps/desugarer deps/dexer deps/runtime DESTINATION ${home}/deps)
install(FILES deps/cluster.txt DESTINATION ${home}/deps)
install(FILES deps/debian/run.txt DESTINATION ${home}/deps/debian)
install(DIRECTORY tests/apps/demo tests/apps/support DESTINATION ${home}/tests/apps)
install(FILES README.md LICENSE NOTICE DESTINATION share/doc/capuchin)
install(DIRECTORY docs DESTINATION share/doc/capuchin)

# NOTICE ends each row with the Debian package that has the library's licence. Other systems keep
# those texts elsewhere.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS NOTICE)
file(STRINGS NOTICE rows REGEX "-dev$")
foreach(row IN LISTS rows)
  string(REGEX MATCH "[^ ]+$" package "${row}")
  file(REAL_PATH /usr/share/doc/${package}/copyright text)
  install(FILES ${text} DESTINATION share/doc/capuchin/licenses RENAME ${package} OPTIONAL)
endforeach()

set(extras ${PROJECT_BINARY_DIR}/install)
file(MAKE_DIRECTORY ${extras}/bin ${extras}/share/bash-completion/completions)
file(CREATE_LINK ../${home}/capuchin ${extras}/bin/capuchin SYMBOLIC)
file(WRITE ${extras}/share/bash-completion/completions/capuchin "eval \"$(capuchin completion bash)\"\n")
install(DIRECTORY ${extras}/ DESTINATION .)

file(STRINGS deps/debian/run.txt needed REGEX "^[a-z]")
list(APPEND needed ca-certificates libatomic1 "libc6 (>= 2.36)" libseccomp2 libssl3 libstdc++6 maven python3-venv)
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Capuchin project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds bugs in Android apps, with no emulator")
set(CPACK_PACKAGE_DESCRIPTION "Explores an app, and reports each bug with the steps that reproduce it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
