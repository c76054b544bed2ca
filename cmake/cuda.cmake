# Sets CHOMP_WITH_CUDA, by the option CHOMP_CUDA and by what is installed.
set(CHOMP_WITH_CUDA OFF)
if(NOT CHOMP_CUDA)
  return()
endif()

include(CheckLanguage)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE) # It may have been installed since the last search.
  check_language(CUDA)
endif()
set(nvcc_version 0)
if(CMAKE_CUDA_COMPILER) # An older one would make enable_language() fail.
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE nvcc_banner)
  string(REGEX REPLACE ".*release ([0-9.]+).*" "\\1" nvcc_version "${nvcc_banner}")
endif()
if(nvcc_version VERSION_LESS 11.8)
  if(NOT CHOMP_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "CHOMP_CUDA is on, but there is no working nvcc of CUDA 11.8 or later: "
                        "see docs/install.md")
  endif()
  return()
endif()

# Machine code for the A100, H100 and H200. For any other card from Turing on, the driver compiles
# the portable code when it is first used.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual 80-real 90-real)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED) # Only now does it take the toolkit of that nvcc.
set(CHOMP_WITH_CUDA ON)
