cmake_minimum_required(VERSION 3.18)
project(make24 LANGUAGES CXX)

option(MAKE24_SANITIZE "Build the kernel with ASan and UBSan" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

nanobind_add_module(_kernel STABLE_ABI NOMINSIZE native/bindings.cpp)
target_compile_features(_kernel PRIVATE cxx_std_20)
target_compile_options(_kernel PRIVATE -Wall -Wextra)
target_link_libraries(_kernel PRIVATE Threads::Threads)
if(MAKE24_SANITIZE)
  target_compile_options(_kernel PRIVATE -O1 -g -D_GLIBCXX_ASSERTIONS
                         -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(_kernel PRIVATE -fsanitize=address,undefined)
endif()

install(TARGETS _kernel LIBRARY DESTINATION make24/engine/search)
