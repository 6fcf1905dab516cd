"""One target for each folder, as in CMakeLists.txt, which gives the reasons."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

def _unit_impl(ctx):
    lines = ['#include "%s"\n' % source.label.name for source in ctx.attr.srcs]
    ctx.actions.write(ctx.outputs.out, "".join(lines))

_unit = rule(_unit_impl, attrs = {"srcs": attr.label_list(allow_files = True), "out": attr.output()})

def _folder(kind, name, folder, deps, copts = [], generated = [], **kwargs):
    sources = native.glob([folder + "/*.cc", folder + "/*/*.cc"], allow_empty = True)
    apart = [source for source in sources if source.endswith("_simd.cc")]
    _unit(
        name = name + "_unit",
        srcs = [source for source in sources if source not in apart],
        out = name + "_unit.cc",
    )
    cc_library(
        name = name + "_text",
        textual_hdrs = sources + native.glob([folder + "/*.h", folder + "/*/*.h"], allow_empty = True),
        includes = ["lib"],
    )
    kind(
        name = name,
        srcs = [name + "_unit.cc"] + apart + generated,
        deps = deps + [name + "_text"],
        copts = ["-std=c++20", "-Wall", "-Wextra"] + copts,
        linkstatic = True,
        **kwargs
    )

def noughts_module(name, deps, generated = [], **kwargs):
    _folder(cc_library, "noughts_" + name, "lib/noughts/" + name, deps, ["-O3"], generated, **kwargs)

def noughts_embed(name, header, function, patterns):
    native.genrule(
        name = name + "_files",
        srcs = native.glob(["lib/noughts/%s/%s" % (name, pattern) for pattern in patterns]),
        outs = [name + "_files.cc"],
        cmd = "$(location //tools/build:embed.sh) $@ %s %s $(SRCS)" % (header, function),
        tools = ["//tools/build:embed.sh"],
    )

def noughts_binary(name, folder, deps, copts):
    _folder(cc_binary, name, folder, deps, copts, visibility = ["//visibility:public"])

def noughts_test_library(name, folder, deps):
    _folder(cc_library, name, folder, deps, copts = ["-O0"])

def noughts_test(name, deps = [], **kwargs):
    _folder(cc_test, name + "_test", "tests/" + name, [":test_support"] + deps, ["-O0"], **kwargs)
