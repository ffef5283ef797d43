"""Puts the files of startup/ at the top of site-packages, which pyproject.toml cannot express."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithStartupHook(build_py):
    def run(self) -> None:
        super().run()
        # An editable install ships nothing from the build folder.
        folder = self.get_finalized_command("install").install_lib if self.editable_mode else self.build_lib
        for suffix in (".py", ".pth"):
            name = f"bartgraphsumm_fairseq_hook{suffix}"
            self.copy_file(str(Path("startup", name)), str(Path(folder, name)))


setup(cmdclass={"build_py": BuildWithStartupHook})
