"""`python -m bartgraphsumm.plugin.flags ARGUMENTS` fails as `fairseq-train` would on its command line, and no more."""

from fairseq import options

if __name__ == "__main__":
    options.parse_args_and_arch(options.get_training_parser())
