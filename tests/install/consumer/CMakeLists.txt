# A user's project. It takes Chomp from an installation, or from the repository CHOMP_URL.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(CHOMP_URL)
  include(FetchContent)
  FetchContent_Declare(chomp GIT_REPOSITORY "${CHOMP_URL}" GIT_TAG "${CHOMP_TAG}")
  FetchContent_MakeAvailable(chomp)
else()
  find_package(chomp 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE chomp::chomp)
