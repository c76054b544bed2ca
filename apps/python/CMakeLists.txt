# The package is put together in python/chomp/ of the build directory.
set(package "${PROJECT_BINARY_DIR}/python/chomp")
file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/chomp" CONFIGURE_DEPENDS chomp/*.py)
foreach(file ${files} _chomp.pyi py.typed)
  configure_file(chomp/${file} "${package}/${file}" COPYONLY)
endforeach()

pybind11_add_module(chomp_python NO_EXTRAS module.cpp)
chomp_configure(chomp_python)
chomp_glue(chomp_python)
target_link_libraries(chomp_python PRIVATE chomp_library)
set_target_properties(chomp_python PROPERTIES
  OUTPUT_NAME _chomp
  LIBRARY_OUTPUT_DIRECTORY "${package}")
