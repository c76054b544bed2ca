find_package(Catch2 CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Only the tests link it, so no program loads OpenMP. With OMP_PROC_BIND set, that would pin the
# process to one core.
chomp_layer(chomp_textbook ../solver/reference/textbook.cpp)
target_link_libraries(chomp_textbook PUBLIC chomp_solver PRIVATE OpenMP::OpenMP_CXX)

chomp_layer(chomp_test_support support/helpers.cpp)
target_link_libraries(chomp_test_support
  PUBLIC chomp_joint chomp_textbook
  PRIVATE hwy::hwy)
target_compile_definitions(chomp_test_support PRIVATE
  $<TARGET_PROPERTY:chomp_solver,COMPILE_DEFINITIONS>)

# The GPU's kernels on a CPU. chomp_emulated is the chomp program with that for its card.
chomp_layer(chomp_emulator support/emulated_card.cpp support/emulated_warp.cpp)
target_link_libraries(chomp_emulator PUBLIC Boost::context)
add_executable(chomp_emulated ../apps/cli/main.cpp support/open_emulated_card.cpp)
chomp_configure(chomp_emulated)
target_link_libraries(chomp_emulated PRIVATE chomp_emulator chomp_cli)

file(GLOB unit_tests RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*_test.cpp)
add_executable(chomp_tests ${unit_tests} support/faulty_system.cpp support/open_emulated_card.cpp)
chomp_configure(chomp_tests)
set_target_properties(chomp_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
set_source_files_properties(support/faulty_system.cpp support/main.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
# The work is in the libraries, and optimising the assertions would only slow the build.
target_compile_options(chomp_tests PRIVATE -O0)
# Of the copies of an inline function, the linker takes the first. That must be an optimised one.
foreach(layer solver textbook emulator proof answers tables games storage checks)
  target_link_options(chomp_tests PRIVATE $<TARGET_OBJECTS:chomp_${layer}>)
endforeach()
if(NOT CHOMP_UNITY_BUILD)
  target_precompile_headers(chomp_tests PRIVATE support/catch.hpp)
  set_source_files_properties(support/faulty_system.cpp support/main.cpp
    support/open_emulated_card.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
target_compile_definitions(chomp_tests PRIVATE
  CHOMP_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  CHOMP_PROVE="$<TARGET_FILE:chomp_prover>")
add_dependencies(chomp_tests chomp_prover)
target_link_libraries(chomp_tests PRIVATE chomp_cli chomp_emulator chomp_test_support TBB::tbb ${CMAKE_DL_LIBS})
if(Catch2_VERSION VERSION_LESS 3)
  target_sources(chomp_tests PRIVATE support/main.cpp)
  target_link_libraries(chomp_tests PRIVATE Catch2::Catch2)
  set(fail_if_none -w NoTests)
else()
  target_link_libraries(chomp_tests PRIVATE Catch2::Catch2WithMain)
endif()

foreach(file IN LISTS unit_tests)
  cmake_path(GET file STEM stem)
  string(REPLACE "_test.cpp" "" name "${file}")
  add_test(NAME "${name}" COMMAND chomp_tests ${fail_if_none} --filenames-as-tags "[#${stem}]~[long]")
endforeach()

set_tests_properties(tables/by_cells PROPERTIES LABELS large)

# End-to-end tests of the binary. Those named test_large_* are left out under the sanitizers.
file(GLOB end_to_end RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS cli/test_*.py)
list(APPEND end_to_end release/test_commands.py)
if(TARGET chomp_mpi_program)
  list(APPEND end_to_end mpi/test_large_memory.py mpi/test_namespaces.py mpi/test_ranks.py)
endif()
foreach(file IN LISTS end_to_end)
  string(REGEX REPLACE "test_(.*)\\.py" "\\1" name "${file}")
  add_test(NAME "${name}" COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties("${name}" PROPERTIES
    ENVIRONMENT "CHOMP=$<TARGET_FILE:chomp_program>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli")
  if(name MATCHES "large_")
    set_tests_properties("${name}" PROPERTIES LABELS large)
  endif()
endforeach()

# The longest start first, so that no core is idle at the end.
set_tests_properties(cli/large_faults cli/long cli/tables storage/life PROPERTIES COST 60)
if(TARGET chomp_mpi_program)
  set_tests_properties(mpi/ranks PROPERTIES COST 60)
endif()

set_property(TEST cli/gpu APPEND PROPERTY ENVIRONMENT "CHOMP_EMULATED=$<TARGET_FILE:chomp_emulated>")
# The same with the real cuda_card.cpp, and a mock of CUDA between that and the emulator.
if(CHOMP_WITH_CUDA)
  add_executable(chomp_on_mock_cuda
    ../apps/cli/main.cpp ../solver/sieve/gpu/cuda_card.cpp support/mock_cuda.cpp)
  chomp_configure(chomp_on_mock_cuda)
  target_link_libraries(chomp_on_mock_cuda PRIVATE chomp_emulator chomp_cli CUDA::toolkit fmt::fmt)
  set_property(TEST cli/gpu APPEND PROPERTY
    ENVIRONMENT "CHOMP_ON_MOCK_CUDA=$<TARGET_FILE:chomp_on_mock_cuda>")
endif()

if(TARGET chomp_python)
  foreach(file python/test_module.py python/test_studies.py release/test_module.py)
    string(REGEX REPLACE "test_(.*)\\.py" "\\1" name "${file}")
    add_test(NAME "${name}" COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    set_tests_properties("${name}" PROPERTIES
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
  endforeach()
endif()

add_executable(release_library release/library.cpp)
target_link_libraries(release_library PRIVATE chomp::chomp)
add_test(NAME release/library COMMAND release_library "${CMAKE_CURRENT_BINARY_DIR}")

# scripts/test-install builds it as a project of its own. Here it is only kept compiling.
add_library(chomp_consumer OBJECT install/consumer/main.cpp)
target_link_libraries(chomp_consumer PRIVATE chomp::chomp)

# scripts/fuzz links it with libFuzzer. Here it is only kept compiling.
add_library(chomp_fuzz OBJECT fuzz/fuzz.cpp)
chomp_configure(chomp_fuzz)
target_link_libraries(chomp_fuzz PRIVATE chomp_io)
