from checkout import CheckoutTest


class PackagesTest(CheckoutTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("deps/debian/product.txt", "# A comment.\npresent\nabsent\nremoved\n")
        self.stand_in("dpkg-query", "echo present installed; echo removed config-files; exit 1")
        self.stand_in("apt-get", "echo chatter")
        self.stand_in("id", "echo 1000")

    def assert_installed_the_missing(self) -> None:
        out, err = self.call("scripts/packages", "@product")
        self.assertEqual(out, "")
        self.assertIn("installing Debian packages: absent removed", err)
        self.assertRegex(self.calls("apt-get")[-1], " install .*recommends absent removed$")

    def assert_says_what_to_run(self) -> None:
        _, err = self.call("scripts/packages", "@product", status=3)
        self.assertIn("apt-get install --no-install-recommends absent removed", err)

    def test_does_nothing_when_nothing_is_missing(self) -> None:
        self.assertEqual(self.call("scripts/packages", "present"), ("", ""))
        self.assertEqual(self.calls("apt-get"), [])

    def test_root_needs_no_sudo(self) -> None:
        self.stand_in("id", "echo 0")
        self.assert_installed_the_missing()

    def test_user_goes_through_sudo(self) -> None:
        self.stand_in("sudo", '[[ $1 == true ]] || "$@"')
        self.assert_installed_the_missing()
        self.assertIn(" install ", self.calls("sudo")[-1])

    def test_user_without_sudo_is_told_what_to_run(self) -> None:
        self.assert_says_what_to_run()
        self.assertEqual(self.calls("apt-get"), [])

    def test_user_refused_by_sudo_is_told_what_to_run(self) -> None:
        self.stand_in("sudo", "exit 1")
        self.assert_says_what_to_run()

    def test_failure_of_apt_is_exit_3(self) -> None:
        self.stand_in("id", "echo 0")
        self.stand_in("apt-get", "exit 100")
        self.assert_says_what_to_run()
