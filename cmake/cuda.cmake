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
if(CMAKE_CUDA_COMPILER)
  find_package(CUDAToolkit 11.8 QUIET)
endif()
if(NOT CUDAToolkit_FOUND)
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
set(CHOMP_WITH_CUDA ON)
