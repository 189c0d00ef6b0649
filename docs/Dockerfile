# Build from the top of the checkout: docker build -t svmlab -f docs/Dockerfile .
FROM python:3.12-slim
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml README.md LICENSE /source/
COPY autograder /source/autograder
COPY solutions /source/solutions
COPY svm_reference /source/svm_reference
# Where the kernel has no Landlock, workers run as an unprivileged user. So our packages and
# everything under /course are for root alone.
RUN python3 -m venv /opt/svmlab && /opt/svmlab/bin/pip install --no-cache-dir /source \
    && rm -rf /source && touch /opt/svmlab/svmlab-owns-this-machine \
    && cd /opt/svmlab/lib/python3*/site-packages && chmod 700 autograder svm_reference \
    && mkdir -p /course/work && chmod 700 /course
WORKDIR /course/work
ENTRYPOINT ["/opt/svmlab/bin/svmlab"]
