# The tests run the example workers.
command -v python3 >/dev/null || apt_install python3
command -v node >/dev/null || apt_install nodejs
