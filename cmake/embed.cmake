# Builds the text of `file` into `target`, as the string literal that "NAME.inc" expands to.
function(chomp_embed target file)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" content)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  file(CONFIGURE OUTPUT "${directory}/${name}.inc" CONTENT "R\"embedded(@content@)embedded\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  target_include_directories(${target} PRIVATE "${directory}")
endfunction()
