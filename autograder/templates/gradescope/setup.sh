#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update

# The system's python3 is left alone. Ubuntu 22.04 has 3.10, and offers 3.11 beside it.
for python in python3.14 python3.13 python3.12 python3.11; do
    if apt-cache show "$python-venv" 2>/dev/null | grep -x "Package: $python-venv" >/dev/null; then
        break
    fi
done
apt-get install -y --no-install-recommends ca-certificates libseccomp2 "$python-venv"

# Outside /autograder, because a worker that is not root must be able to read its libraries.
"/usr/bin/$python" -m venv /opt/svmlab
/opt/svmlab/bin/pip install --no-cache-dir --prefer-binary -r /autograder/source/requirements.txt
/opt/svmlab/bin/python -m compileall -q /autograder/source/svmlab
touch /opt/svmlab/svmlab-owns-this-machine  # permits confinement by user where Landlock is missing
chmod -R a+rX /opt/svmlab
chmod 700 /autograder
