# Builds text files into `target`. It defines `std::string_view function(std::string_view name)`,
# which `header` declares, and which gives the text of the file with that name.
function(chomp_embed target header function)
  set(cases "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    file(READ "${file}" content)
    string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT "#include \"@header@\"
std::string_view @function@(std::string_view name) {\n@cases@  return {};\n}\n")
  target_sources(${target} PRIVATE "${source}")
endfunction()
