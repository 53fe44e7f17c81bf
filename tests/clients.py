from django.test import Client


def client_of(user):
    """Django's test client, signed in as the user, or as nobody."""
    client = Client()
    if user:
        client.force_login(user)
    return client
