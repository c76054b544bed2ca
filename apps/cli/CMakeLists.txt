pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.41)

chomp_layer(chomp_cli
  commands/boxes.cpp
  commands/doble.cpp
  commands/games.cpp
  commands/plot.cpp
  commands/positions.cpp
  commands/proof.cpp
  commands/search.cpp
  commands/serve.cpp
  commands/store.cpp
  commands/structure.cpp
  commands/values.cpp
  doble/guardian.cpp
  doble/program.cpp
  doble/report.cpp
  doble/round.cpp
  doble/tournament.cpp
  files.cpp
  play/games.cpp
  play/match.cpp
  program.cpp)
chomp_glue(chomp_cli)
target_link_libraries(chomp_cli PUBLIC chomp_shell PRIVATE chomp_explorer PkgConfig::libuv)

add_executable(chomp_program main.cpp)
chomp_configure(chomp_program)
chomp_glue(chomp_program)
target_link_libraries(chomp_program PRIVATE chomp_cli)
set_target_properties(chomp_program PROPERTIES
  OUTPUT_NAME chomp
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_executable(chomp_write_manual manual/completion.cpp manual/main.cpp manual/man_page.cpp)
chomp_configure(chomp_write_manual)
chomp_glue(chomp_write_manual)
target_link_libraries(chomp_write_manual PRIVATE chomp_cli Boost::headers fmt::fmt)
set(man_page "${PROJECT_BINARY_DIR}/chomp.1")
set(completion "${PROJECT_BINARY_DIR}/chomp.bash")
add_custom_command(OUTPUT "${man_page}" "${completion}"
  COMMAND chomp_write_manual "${man_page}" "${completion}"
  DEPENDS chomp_write_manual
  VERBATIM)
add_custom_target(chomp_manual ALL DEPENDS "${man_page}" "${completion}")

install(TARGETS chomp_program)
install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${completion}" RENAME chomp
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
