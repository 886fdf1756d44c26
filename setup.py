"""Hand the packaging settings in settings.ini to setuptools."""

from configparser import ConfigParser

from setuptools import find_packages, setup

config = ConfigParser(default_section="none")
config.read("settings.ini", encoding="utf-8")
settings, extras = (
    {key: value.strip().splitlines() for key, value in config[section].items()} for section in ("DEFAULT", "extras")
)

setup(
    package_dir={"": "."},  # an editable install then lets the notebooks import tests.naive
    packages=find_packages(include=["mda_nb*"]),
    package_data={"": settings["package_data"]},
    keywords=settings["keywords"],
    install_requires=settings["requirements"],
    extras_require=extras,
    entry_points={"console_scripts": settings["console_scripts"], "nbdev": ["mda_nb = mda_nb._modidx:d"]},
)
