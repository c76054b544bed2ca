// The main() of Catch2 2. Version 3 brings its own as a library.
#define CATCH_CONFIG_MAIN
#include "tests/support/catch.hpp"
