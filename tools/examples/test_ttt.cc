// Classifies the exercise's four boards with the scalar checker.

#include <iostream>

#include "noughts/noughts.h"

int main() { noughts::classic::TestTTT(std::cout); }
