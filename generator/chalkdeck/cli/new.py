"""`chalkdeck new`"""

import shlex
from argparse import Namespace

from chalkdeck.scaffold import scaffold


def run(arguments: Namespace) -> int:
    scaffold(arguments.folder, arguments.course)
    print(f"Created {arguments.folder}. Next:")
    print(f"  cd {shlex.quote(str(arguments.folder))}")
    print("  chalkdeck serve")
    return 0
