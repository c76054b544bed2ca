// The path that release 1.0.0 installed.
#pragma once

#include "chomp/answer.hpp"
