package io.manto.cql.parser;

import static io.manto.cql.parser.Names.name;

import com.google.common.collect.Sets;
import io.manto.core.schema.Permission;
import io.manto.cql.parser.CqlGrammarParser.AlterRoleContext;
import io.manto.cql.parser.CqlGrammarParser.AlterUserContext;
import io.manto.cql.parser.CqlGrammarParser.CreateRoleContext;
import io.manto.cql.parser.CqlGrammarParser.CreateUserContext;
import io.manto.cql.parser.CqlGrammarParser.DropRoleContext;
import io.manto.cql.parser.CqlGrammarParser.GrantContext;
import io.manto.cql.parser.CqlGrammarParser.GrantRoleContext;
import io.manto.cql.parser.CqlGrammarParser.ListPermissionsContext;
import io.manto.cql.parser.CqlGrammarParser.ListRolesContext;
import io.manto.cql.parser.CqlGrammarParser.ListUsersContext;
import io.manto.cql.parser.CqlGrammarParser.PermissionsContext;
import io.manto.cql.parser.CqlGrammarParser.ResourceContext;
import io.manto.cql.parser.CqlGrammarParser.RevokeContext;
import io.manto.cql.parser.CqlGrammarParser.RevokeRoleContext;
import io.manto.cql.parser.CqlGrammarParser.RoleContext;
import io.manto.cql.parser.CqlGrammarParser.RoleOptionContext;
import io.manto.cql.parser.CqlGrammarParser.UserOptionsContext;
import io.manto.cql.syntax.RoleStatement;
import io.manto.cql.syntax.RoleStatement.Resource;
import io.manto.cql.syntax.RoleStatement.RoleOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the statements about roles and permissions. */
final class RoleBuilder extends CqlGrammarBaseVisitor<RoleStatement> {
    @Override
    public RoleStatement visitCreateRole(CreateRoleContext context) {
        return new RoleStatement.CreateRole(
                role(context.role()), context.ifNotExists() != null, options(context.roleOption()));
    }

    @Override
    public RoleStatement visitAlterRole(AlterRoleContext context) {
        return new RoleStatement.AlterRole(
                role(context.role()), context.ifExists() != null, options(context.roleOption()));
    }

    @Override
    public RoleStatement visitCreateUser(CreateUserContext context) {
        return new RoleStatement.CreateRole(
                user(context.role()), context.ifNotExists() != null, options(context.userOptions(), true));
    }

    @Override
    public RoleStatement visitAlterUser(AlterUserContext context) {
        return new RoleStatement.AlterRole(
                user(context.role()), context.ifExists() != null, options(context.userOptions(), null));
    }

    @Override
    public RoleStatement visitDropRole(DropRoleContext context) {
        return new RoleStatement.DropRole(
                context.isUser != null ? user(context.role()) : role(context.role()), context.ifExists() != null);
    }

    @Override
    public RoleStatement visitGrant(GrantContext context) {
        return new RoleStatement.Grant(
                permissions(context.permissions()), resource(context.resource()), role(context.role()));
    }

    @Override
    public RoleStatement visitRevoke(RevokeContext context) {
        return new RoleStatement.Revoke(
                permissions(context.permissions()), resource(context.resource()), role(context.role()));
    }

    @Override
    public RoleStatement visitGrantRole(GrantRoleContext context) {
        return new RoleStatement.GrantRole(role(context.role(0)), role(context.role(1)));
    }

    @Override
    public RoleStatement visitRevokeRole(RevokeRoleContext context) {
        return new RoleStatement.RevokeRole(role(context.role(0)), role(context.role(1)));
    }

    @Override
    public RoleStatement visitListRoles(ListRolesContext context) {
        return new RoleStatement.ListRoles(
                context.role() == null ? null : role(context.role()), context.direct == null);
    }

    @Override
    public RoleStatement visitListUsers(ListUsersContext context) {
        return new RoleStatement.ListUsers();
    }

    @Override
    public RoleStatement visitListPermissions(ListPermissionsContext context) {
        return new RoleStatement.ListPermissions(
                permissions(context.permissions()),
                context.resource() == null ? null : resource(context.resource()),
                context.role() == null ? null : role(context.role()),
                context.direct == null);
    }

    private static String role(RoleContext context) {
        return context.STRING() != null ? Tokens.string(context.STRING()) : name(context.name());
    }

    /** Unlike a role's, a user's unquoted name keeps its case. */
    private static String user(RoleContext context) {
        return context.name() != null && context.name().QUOTED_NAME() == null ? context.getText() : role(context);
    }

    private static RoleOptions options(UserOptionsContext context, @Nullable Boolean login) {
        String secret = context.STRING() == null ? null : Tokens.string(context.STRING());
        boolean hashed = context.hashed != null;
        Boolean superuser = (context.superuser == null && context.ordinary == null) ? null : context.superuser != null;
        return new RoleOptions(hashed ? null : secret, hashed ? secret : null, login, superuser);
    }

    private static RoleOptions options(List<RoleOptionContext> contexts) {
        Map<String, String> values = new HashMap<>();
        for (RoleOptionContext context : contexts) {
            if (context.option == null) {
                continue; // Access to all data centers or from all addresses, which every role has.
            }
            if (context.STRING() == null && context.BOOLEAN() == null) {
                throw (context.constantMap() != null ? Unsupported.ROLE_OPTIONS : Unsupported.ROLE_ACCESS).refusal();
            }
            String option = (context.hashed == null ? "" : "HASHED ") + Tokens.keyword(context.option);
            if (values.put(option, ExpressionBuilder.literal(context.getStop()).text()) != null) {
                throw SyntaxErrors.at(context, "Multiple definitions for property '" + option + "'");
            }
            if (values.containsKey("PASSWORD") && values.containsKey("HASHED PASSWORD")) {
                throw SyntaxErrors.at(context, "Options 'password' and 'hashed password' are mutually exclusive");
            }
        }
        return new RoleOptions(
                values.get("PASSWORD"),
                values.get("HASHED PASSWORD"),
                flag(values.get("LOGIN")),
                flag(values.get("SUPERUSER")));
    }

    private static @Nullable Boolean flag(@Nullable String text) {
        return text == null ? null : Boolean.valueOf(text);
    }

    private static Set<Permission> permissions(PermissionsContext context) {
        return context.permission().stream()
                .map(permission -> Permission.valueOf(Tokens.keyword(permission.getStart())))
                .collect(Sets.toImmutableEnumSet());
    }

    private static Resource resource(ResourceContext context) {
        if (context.kind == null) {
            return new Resource.OneTable(Names.qualified(context.qualifiedName()));
        }
        return switch (Tokens.keyword(context.kind)) {
            case "KEYSPACES" -> new Resource.AllKeyspaces();
            case "KEYSPACE" -> new Resource.OneKeyspace(name(context.name()));
            case "TABLES" -> new Resource.AllTables(name(context.name()));
            case "ROLES" -> new Resource.AllRoles();
            case "ROLE" -> new Resource.OneRole(role(context.role()));
            case "FUNCTION", "FUNCTIONS" -> throw Unsupported.FUNCTION.refusal();
            default -> throw Unsupported.MBEAN.refusal();
        };
    }
}
