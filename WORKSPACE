workspace(name = "noughts")

load("//tools/build:repositories.bzl", "offline_stand_ins", "system_libraries")

offline_stand_ins()

system_libraries()
